# Scraping, alerts and a dashboard for a Prometheus that the Prometheus Operator runs in the namespace `monitoring`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - monitor.yaml
  - alerts.yaml
configMapGenerator:
  - name: stammtisch-dashboard
    files:
      - stammtisch.json=dashboard.json
    options:
      disableNameSuffixHash: true
      # What the sidecar of Grafana's Helm chart looks for.
      labels: {grafana_dashboard: "1"}
