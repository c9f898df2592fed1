# An Ingress, for the cluster's default controller.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - ingress.yaml
  - network.yaml
configMapGenerator:
  - name: stammtisch-settings
    behavior: merge
    literals:
      # The controller. Add one for each proxy before it that appends to X-Forwarded-For.
      - STAMMTISCH_TRUSTED_PROXIES=1
