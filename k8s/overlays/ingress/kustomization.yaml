# The service with its own Redis, behind an Ingress.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: stammtisch
resources:
  - ../../base
components:
  - ../../components/redis
  - ../../components/ingress
