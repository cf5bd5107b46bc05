# Not part of the kustomization. Prowl's image has no shell, so this pod moves backups in and out of the primary's volume.
apiVersion: v1
kind: Pod
metadata:
  name: prowl-shell
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 1
  # The volume can be on one node at a time.
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: prowl
              app.kubernetes.io/component: primary
  securityContext:
    runAsNonRoot: true
    runAsUser: 65532
    runAsGroup: 65532
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: shell
      image: busybox:1.37
      command: [sleep, "3600"]
      workingDir: /var/lib/prowl
      resources:
        requests: {cpu: 10m, memory: 16Mi}
        limits: {cpu: "1", memory: 128Mi}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: data, mountPath: /var/lib/prowl}
  volumes:
    - name: data
      persistentVolumeClaim: {claimName: data-prowl-primary-0}
