apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-outside-redis
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [web, worker, backup, restore]}
  policyTypes: [Egress]
  egress:
    # Keep only yours, and add a `to` for your addresses.
    - ports:
        - {port: 6378} # Memorystore with TLS
        - {port: 6379}
        - {port: 6380} # TLS
        - {port: 8500, endPort: 8599} # the shards of Azure Managed Redis
        # Azure Managed Redis, Redis Enterprise, and the nodes of a Memorystore cluster
        - {port: 10000, endPort: 19999}
        - {port: 25061} # DigitalOcean
        - {port: 26379} # Sentinel
