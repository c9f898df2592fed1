apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-redis
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [web, worker, backup, restore]}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: stammtisch
              app.kubernetes.io/component: redis
      ports:
        - {port: 6379}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis-from-service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
      app.kubernetes.io/component: redis
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: stammtisch
            matchExpressions:
              - {key: app.kubernetes.io/component, operator: In, values: [web, worker, backup, restore]}
      ports:
        - {port: 6379}
