# Scraping and alerts for a Prometheus that the Prometheus Operator runs in the namespace `monitoring`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - monitor.yaml
  - alerts.yaml
