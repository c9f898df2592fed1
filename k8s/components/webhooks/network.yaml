apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-webhook-receivers
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
      app.kubernetes.io/component: worker
  policyTypes: [Egress]
  egress:
    # Receivers in this cluster, on any port.
    - to:
        - namespaceSelector:
            matchLabels: {stammtisch-receiver: "true"}
    # Receivers on the internet. Name your own addresses if you know them, or drop this rule if you have none.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: {cidr: "2000::/3"}
      ports:
        - {port: 443}
