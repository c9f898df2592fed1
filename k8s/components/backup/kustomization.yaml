# A nightly export to a volume. It comes after the redis or outside-redis component.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - backup.yaml
  - restore.yaml
configMapGenerator:
  - name: stammtisch-backup
    files:
      - backup.sh
# Both get the worker's image, and its way to Redis.
replacements:
  - source: {kind: Deployment, name: stammtisch-worker, fieldPath: spec.template.spec.containers.0.image}
    targets:
      - select: {kind: CronJob, name: stammtisch-backup}
        fieldPaths: [spec.jobTemplate.spec.template.spec.containers.0.image]
      - select: {kind: Deployment, name: stammtisch-restore}
        fieldPaths: [spec.template.spec.containers.0.image]
  - source: {kind: Deployment, name: stammtisch-worker, fieldPath: spec.template.spec.containers.0.env}
    targets:
      - select: {kind: CronJob, name: stammtisch-backup}
        fieldPaths: [spec.jobTemplate.spec.template.spec.containers.0.env]
      - select: {kind: Deployment, name: stammtisch-restore}
        fieldPaths: [spec.template.spec.containers.0.env]
