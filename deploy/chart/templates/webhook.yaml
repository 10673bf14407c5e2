{{- $labeller := get .Values.services "lineage-labeller" }}
{{- if $labeller.enabled }}
{{- $certificate := .Values.certificate }}
{{- $host := printf "hearth-lineage-labeller.%s.svc" .Release.Namespace }}
{{- $metadata := include "hearth.metadata" (list . "lineage-labeller" "webhook-tls") | nindent 2 }}
{{- $caBundle := "" }}
{{- if eq $certificate.source "secret" }}
{{- $caBundle = required "certificate.source=secret needs certificate.caBundle, the authority of hearth-webhook-tls." $certificate.caBundle | b64enc }}
{{- else if eq $certificate.source "helm" }}
{{- $data := (lookup "v1" "Secret" .Release.Namespace "hearth-webhook-tls").data }}
{{- if not $data }}
{{- $ca := genCA "hearth-webhook-ca" 3650 }}
{{- $pair := genSignedCert $host nil (list $host) 3650 $ca }}
{{- $data = dict "ca.crt" (b64enc $ca.Cert) "tls.crt" (b64enc $pair.Cert) "tls.key" (b64enc $pair.Key) }}
{{- end }}
{{- $caBundle = get $data "ca.crt" }}
---
apiVersion: v1
kind: Secret
metadata: {{- $metadata }}
type: kubernetes.io/tls
data: {{- toYaml $data | nindent 2 }}
{{- else }}
{{- if not $certificate.issuerRef }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {{- include "hearth.metadata" (list . "lineage-labeller" "self-signed") | nindent 2 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {{- include "hearth.metadata" (list . "lineage-labeller" "webhook-ca") | nindent 2 }}
spec:
  isCA: true
  commonName: hearth-webhook-ca
  duration: 87600h
  secretName: hearth-webhook-ca
  issuerRef: {name: hearth-self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {{- include "hearth.metadata" (list . "lineage-labeller" "webhook-ca") | nindent 2 }}
spec:
  ca: {secretName: hearth-webhook-ca}
{{- end }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {{- $metadata }}
spec:
  dnsNames: [{{ $host }}]
  secretName: hearth-webhook-tls
  issuerRef: {{ $certificate.issuerRef | default (dict "name" "hearth-webhook-ca") | toJson }}
{{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: hearth-lineage-labeller
  labels: {{ include "hearth.selector" "lineage-labeller" }}
  {{- if eq $certificate.source "cert-manager" }}
  annotations:
    cert-manager.io/inject-ca-from: {{ .Release.Namespace }}/hearth-webhook-tls
  {{- end }}
{{- $entries := get (.Files.Get "files/webhooks.yaml" | fromYaml) ($labeller.mode | default .Values.mode) | toJson }}
{{- $entries = $entries | replace "[\"@SKIPPED@\"]" (include "hearth.skipNamespaces" .) | replace "@NAMESPACE@" .Release.Namespace | fromJsonArray }}
{{- if $caBundle }}{{ range $entries }}{{ $_ := set .clientConfig "caBundle" $caBundle }}{{ end }}{{ end }}
webhooks: {{- toYaml $entries | nindent 2 }}
{{- end }}
