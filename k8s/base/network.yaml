apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: default-deny
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-dns
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [web, worker, backup, restore]}
  policyTypes: [Egress]
  egress:
    # To any address, as no selector matches a node-local DNS cache.
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-monitoring
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [web, worker]}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports:
        - {port: http}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-clients
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
      app.kubernetes.io/component: web
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {stammtisch-client: "true"}
      ports:
        - {port: http}
