# One process owns the database, and a StatefulSet never runs two. It has no disruption budget,
# which for a single pod would only block a node's drain: the replicas answer ticks while it moves.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: prowl-primary
spec:
  replicas: 1
  serviceName: prowl-primary
  # Otherwise a pod that never became ready is not replaced when its mistake is mended.
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/component: primary
  template:
    metadata:
      labels:
        app.kubernetes.io/component: primary
    spec:
      automountServiceAccountToken: false
      # The links would be variables that begin with PROWL_.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: prowl
          image: prowl
          envFrom:
            - configMapRef: {name: prowl-settings}
          ports:
            - {name: http, containerPort: 8740}
          # Prowl takes its threads and its memory cap from the limits.
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          # It listens only once every map is loaded. This allows 10 minutes.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/prowl}
            - {name: tokens, mountPath: /etc/prowl, readOnly: true}
      volumes:
        - name: tokens
          secret: {secretName: prowl-tokens}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: prowl-primary
spec:
  selector:
    app.kubernetes.io/component: primary
  ports:
    - {name: http, port: 8740, targetPort: http}
