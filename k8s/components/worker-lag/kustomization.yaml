# Scales the workers by how late their work is, too. It needs KEDA, and the component prometheus.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scaling.yaml
patches:
  # KEDA makes an autoscaler of its own, and two would fight.
  - target: {kind: HorizontalPodAutoscaler, name: stammtisch-worker}
    patch: |-
      $patch: delete
      apiVersion: v1
      kind: Any
      metadata: {name: any}
