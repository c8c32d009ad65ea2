# From the repository's root: docker build -f deploy/Dockerfile -t fragata .
FROM python:3.11-slim AS build
# Such as --build-arg EXTRAS=cluster,fast
ARG EXTRAS=
COPY . /src
RUN python -m venv /opt/fragata \
 && /opt/fragata/bin/pip install --quiet --no-cache-dir /src"${EXTRAS:+[$EXTRAS]}" \
 && /opt/fragata/bin/pip uninstall --quiet --yes pip setuptools

FROM python:3.11-slim
COPY --from=build /opt/fragata /opt/fragata
RUN install -d -m 700 -o 10001 -g 10001 /data
ENV PATH=/opt/fragata/bin:$PATH FRAGATA_DATA=/data FRAGATA_PORT=8715 FRAGATA_MDNS=off
USER 10001:10001
VOLUME /data
EXPOSE 8715
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['FRAGATA_PORT']), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["fragata"]
CMD ["serve"]
