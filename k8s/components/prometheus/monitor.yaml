apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: stammtisch
  labels:
    # What your Prometheus selects by. For kube-prometheus-stack, that is the name of its Helm release.
    release: kube-prometheus-stack
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [web, worker]}
  podMetricsEndpoints:
    - {port: http, path: /metrics, interval: 30s}
