{{- define "hearth.natsConfig" -}}
server_name: $POD_NAME
port: 4222
http_port: 8222
jetstream {
  store_dir: "/data"
}
{{- if gt (int .Values.nats.replicas) 1 }}
cluster {
  name: hearth
  port: 6222
  no_advertise: true
  authorization {
    user: route
    password: $NATS_ROUTE_PASSWORD
  }
  routes: [
    {{- range until (int .Values.nats.replicas) }}
    $NATS_ROUTE_{{ . }}
    {{- end }}
  ]
}
{{- end }}
authorization {
  users: [
    {{- range include "hearth.natsUsers" . | fromJsonArray }}
    {
      user: {{ quote .user }}
      password: ${{ .passwordVariable }}
      {{- with .permissions }}
      permissions: {{ toRawJson . }}
      {{- end }}
    }
    {{- end }}
    {{- range .Values.nats.subscribers }}
    {
      user: {{ quote .name }}
      password: {{ .passwordHash | default .password | required "Each of nats.subscribers needs a passwordHash or a password." | quote }}
      permissions: {{ .permissions | toRawJson }}
    }
    {{- end }}
  ]
}
{{- end }}
