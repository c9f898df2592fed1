apiVersion: apps/v1
kind: Deployment
metadata:
  name: stammtisch-web
spec:
  replicas: 1
  template:
    spec:
      containers:
        - name: stammtisch
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {memory: 384Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: stammtisch-worker
spec:
  replicas: 1
  template:
    spec:
      containers:
        - name: stammtisch
          # The limit leaves room for `stammtisch export` beside the worker.
          resources:
            requests: {cpu: 100m, memory: 96Mi}
            limits: {memory: 256Mi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: stammtisch-redis
spec:
  template:
    spec:
      containers:
        - name: redis
          # Under half the limit, for the reason in redis.conf.
          args: [--maxmemory, 96mb]
          resources:
            requests: {cpu: 25m, memory: 128Mi}
            limits: {memory: 256Mi}
