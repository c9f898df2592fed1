apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-ingress
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
      app.kubernetes.io/component: web
  policyTypes: [Ingress]
  ingress:
    - from:
        # Where the controller's pods run.
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: ingress}
      ports:
        - {port: http}
