FROM python:3.12-slim AS build
RUN python -m venv /opt/handrail
COPY . /source
RUN /opt/handrail/bin/pip install --no-cache-dir "/source[anthropic,gemini,ollama]"

FROM python:3.12-slim
RUN useradd --create-home --uid 1000 handrail && install -d -o handrail -m 700 /data
COPY --from=build /opt/handrail /opt/handrail
# The embedder is downloaded into the volume on the first start.
ENV PATH=/opt/handrail/bin:$PATH \
    HANDRAIL_HOME=/data/home \
    XDG_CACHE_HOME=/data/cache \
    PYTHONUNBUFFERED=1
USER handrail
WORKDIR /home/handrail
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=5m \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]
ENTRYPOINT ["handrail"]
CMD ["serve", "--host", "0.0.0.0"]
