# The autoscaler owns the number of replicas.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: prowl-replica
spec:
  # The proxy learns of a new pod through DNS, which a cluster may cache for 30 s.
  minReadySeconds: 35
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 50%}
  selector:
    matchLabels:
      app.kubernetes.io/component: replica
  template:
    metadata:
      labels:
        app.kubernetes.io/component: replica
    spec:
      automountServiceAccountToken: false
      # The links would be variables that begin with PROWL_.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: replica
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
          env:
            - {name: PROWL_FOLLOW, value: "http://prowl-primary:8740"}
            # Some clusters hand proxy settings to every pod, and that proxy would see the read token.
            - {name: no_proxy, value: prowl-primary}
          ports:
            - {name: http, containerPort: 8740}
          # Prowl takes its threads and its memory cap from the limits.
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          # Not /readyz: a restart would not help one that is waiting for the primary.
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
        - name: data
          emptyDir: {}
        - name: tokens
          secret: {secretName: prowl-tokens}
---
# Headless, so that the proxy sees each replica.
apiVersion: v1
kind: Service
metadata:
  name: prowl-replica
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/component: replica
  ports:
    - {name: http, port: 8740, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: prowl-replica
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: prowl-replica}
  minReplicas: 2
  # With a rollout's surge, this must fit the proxy's 32 places.
  maxReplicas: 16
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: prowl-replica
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: replica
