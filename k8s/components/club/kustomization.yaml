# One small pod of each kind, with no autoscaling. docs/deploy.md has the measurements behind the sizes.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: HorizontalPodAutoscaler|PodDisruptionBudget}
    patch: |-
      $patch: delete
      apiVersion: v1
      kind: Any
      metadata: {name: any}
  - path: sizes.yaml
configMapGenerator:
  - name: stammtisch-settings
    behavior: merge
    literals:
      # The default of 10,000 would not fit under the web pod's memory limit.
      - STAMMTISCH_STREAMS_PER_PROCESS=2000
