FROM docker.io/library/node:24-slim AS build
WORKDIR /src
COPY . .
RUN npm run build

FROM docker.io/library/node:24-slim
WORKDIR /app
COPY --from=build /src/packages/cli/package.json package.json
COPY --from=build /src/packages/cli/bin bin
COPY --from=build /src/packages/cli/dist dist
RUN ln -s /app/bin/hearth.js /usr/local/bin/hearth
ENV NODE_ENV=production
# The default of Node 24 lets a busy service take about 100 MB more.
ENV NODE_OPTIONS=--max-semi-space-size=8
USER 1000:1000
ENTRYPOINT ["node", "/app/bin/hearth.js"]
