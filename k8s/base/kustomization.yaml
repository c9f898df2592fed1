# Web and worker. Add either the redis or the outside-redis component.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - web.yaml
  - worker.yaml
  - network.yaml

images:
  - name: stammtisch
    newName: registry.example/stammtisch
    newTag: 2.0.0

# Any setting from docs/operations.md but STAMMTISCH_APPS, which comes from the Secret stammtisch-apps.
# A change rolls the pods, as the ConfigMap's name holds its hash.
configMapGenerator:
  - name: stammtisch-settings
    literals:
      - WEB_CONCURRENCY=1
      - STAMMTISCH_DRAIN_SECONDS=10
