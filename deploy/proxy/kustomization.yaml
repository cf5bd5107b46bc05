# Hands haproxy.cfg to ../kubernetes, since Kustomize reads no plain file from outside a folder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: prowl-proxy
    files: [haproxy.cfg]
