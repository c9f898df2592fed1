apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: stammtisch
  # A long poll is silent for up to a minute, and these controllers would give up by then. Traefik waits by default.
  annotations:
    nginx.ingress.kubernetes.io/proxy-read-timeout: "90"
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.org/proxy-read-timeout: 90s
    nginx.org/proxy-buffering: "false"
    haproxy.org/timeout-server: 90s
    haproxy-ingress.github.io/timeout-server: 90s
spec:
  tls:
    - {hosts: [cards.example], secretName: stammtisch-tls}
  rules:
    - host: cards.example
      http:
        # The service itself refuses /metrics to what has come through a proxy.
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: stammtisch, port: {name: http}}
