# Serves under a path of a shared host name. The gateway or ingress component comes first. Put yours for each /cards.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: stammtisch-settings
    behavior: merge
    literals:
      - STAMMTISCH_BASE_PATH=/cards
patches:
  # No rewrite: the service expects the whole path. Probes and /metrics stay at the root, and so are not routed.
  - target: {kind: HTTPRoute, name: stammtisch}
    patch: |-
      - {op: replace, path: /spec/rules/0/matches, value: [{path: {type: PathPrefix, value: /cards/v1}}]}
      - {op: replace, path: /spec/rules/1/matches, value: [{path: {type: PathPrefix, value: /cards}}]}
  - target: {kind: Ingress, name: stammtisch}
    patch: |-
      - {op: replace, path: /spec/rules/0/http/paths/0/path, value: /cards}
