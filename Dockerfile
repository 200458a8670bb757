FROM python:3.14-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/emberwheel \
    UV_COMPILE_BYTECODE=1 \
    UV_LINK_MODE=copy \
    UV_PYTHON_DOWNLOADS=never
WORKDIR /src

# The dependencies first, so that a change of code keeps their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project

COPY README.md LICENSE NOTICE ./
COPY openapi openapi
COPY recipes/party recipes/party
COPY schema/conformance schema/conformance
COPY service service
RUN uv sync --locked --no-dev --no-editable


FROM python:3.14-slim
COPY --from=build /opt/emberwheel /opt/emberwheel
# With no home, the service cannot make a key that would die with the container: give it one.
ENV PATH=/opt/emberwheel/bin:$PATH \
    HOME=/dev/null
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=3s --start-period=20s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["emberwheel"]
CMD ["serve", "--host", "0.0.0.0"]
