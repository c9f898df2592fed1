# Fits the gateway component, which must come first, to GKE's Gateway.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - backend.yaml
patches:
  - path: network.yaml
  # GKE refuses a route that has timeouts. backend.yaml sets one instead.
  - target: {kind: HTTPRoute, name: stammtisch}
    patch: |-
      - {op: remove, path: /spec/rules/0/timeouts}
  # More than the drain below plus 10.
  - target: {kind: Deployment, name: stammtisch-(web|worker)}
    patch: |-
      - {op: replace, path: /spec/template/spec/terminationGracePeriodSeconds, value: 60}
configMapGenerator:
  - name: stammtisch-settings
    behavior: merge
    literals:
      # The load balancer appends the caller's address and then its own.
      - STAMMTISCH_TRUSTED_PROXIES=2
      # It takes that long to stop sending requests to a pod that is leaving.
      - STAMMTISCH_DRAIN_SECONDS=40
      # It reuses an idle connection for 600 s, which cannot be changed.
      - STAMMTISCH_KEEP_ALIVE_SECONDS=620
