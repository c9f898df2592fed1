apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: stammtisch
spec:
  parentRefs:
    - {name: public, namespace: gateway, sectionName: https}
  hostnames: [cards.example]
  # Each public path is named, so that /metrics is not routed.
  rules:
    - matches:
        - path: {type: PathPrefix, value: /v1}
      # No timeout: Envoy's default of 15 s cuts streams and long polls. Telling them from the rest of /v1 would
      # take a regular expression, which not every gateway supports.
      timeouts: {request: 0s}
      backendRefs:
        - {name: stammtisch, port: 80}
    - matches:
        - path: {type: Exact, value: /}
        - path: {type: PathPrefix, value: /table}
        - path: {type: PathPrefix, value: /docs}
        - path: {type: Exact, value: /client.js}
        - path: {type: Exact, value: /openapi.json}
        - path: {type: Exact, value: /healthz}
        - path: {type: Exact, value: /readyz}
      backendRefs:
        - {name: stammtisch, port: 80}
