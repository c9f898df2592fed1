apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: stammtisch-backups
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 4Gi}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: stammtisch-backup
spec:
  schedule: "17 3 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      # An export fails if Redis restarts or fails over meanwhile.
      backoffLimit: 5
      # One that is stuck must not keep the next night's from starting.
      activeDeadlineSeconds: 21600
      template:
        metadata:
          labels:
            app.kubernetes.io/name: stammtisch
            app.kubernetes.io/component: backup
        spec:
          automountServiceAccountToken: false
          enableServiceLinks: false
          restartPolicy: Never
          # As process 1 the shell would ignore SIGTERM.
          shareProcessNamespace: true
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            runAsGroup: 10001
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: stammtisch
              image: stammtisch
              command: [sh, /etc/backup/backup.sh]
              workingDir: /backups
              envFrom:
                - configMapRef: {name: stammtisch-settings}
              env: []
              resources:
                requests: {cpu: 100m, memory: 96Mi}
                limits: {memory: 256Mi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: backups, mountPath: /backups}
                - {name: redis-tls, mountPath: /etc/redis-tls, readOnly: true}
                - {name: script, mountPath: /etc/backup, readOnly: true}
          volumes:
            - name: backups
              persistentVolumeClaim: {claimName: stammtisch-backups}
            - name: redis-tls
              secret: {secretName: stammtisch-redis-tls, optional: true}
            - name: script
              configMap: {name: stammtisch-backup}
