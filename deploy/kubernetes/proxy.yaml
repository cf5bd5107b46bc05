# An Ingress has no portable way to match /v1/maps/{id}/routes or to retry a POST, so this is Compose's HAProxy again.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: prowl-proxy
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels:
      app.kubernetes.io/component: proxy
  template:
    metadata:
      labels:
        app.kubernetes.io/component: proxy
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: proxy
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: haproxy
          image: haproxy:3.0-alpine
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            # In full, since HAProxy uses no search domains.
            - {name: PROXY_PRIMARY, value: "prowl-primary.$(NAMESPACE).svc.cluster.local:8740"}
            - {name: PROXY_REPLICAS, value: "prowl-replica.$(NAMESPACE).svc.cluster.local:8740"}
            - {name: PROXY_CERTIFICATE, value: /etc/prowl/tls.crt}
            - {name: PROXY_STOP_DELAY, value: 5s}
          ports:
            - {name: https, containerPort: 8443}
            - {name: probe, containerPort: 8404}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {cpu: "2", memory: 1Gi}
          # The delay is for its first look at DNS.
          readinessProbe:
            httpGet: {path: /healthz, port: probe}
            initialDelaySeconds: 3
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: probe}
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: configuration, mountPath: /usr/local/etc/haproxy, readOnly: true}
            - {name: tls, mountPath: /etc/prowl, readOnly: true}
      volumes:
        - name: configuration
          configMap: {name: prowl-proxy}
        - name: tls
          secret: {secretName: prowl-tls}
---
# The way in. As a LoadBalancer it is also reached from outside the cluster.
apiVersion: v1
kind: Service
metadata:
  name: prowl
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/component: proxy
  ports:
    - {name: https, port: 443, targetPort: https}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: prowl-proxy
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: proxy
