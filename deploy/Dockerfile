# Build from the repository's root: docker build -f deploy/Dockerfile -t balcao .
FROM python:3.11-slim AS build
RUN python -m venv /opt/balcao
WORKDIR /source
COPY requirements.txt ./
RUN /opt/balcao/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
# The development pins only fix granian's version here; they install nothing.
RUN /opt/balcao/bin/pip install --no-cache-dir -c requirements-dev.txt ".[server]"

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home balcao && install -d -o balcao -g balcao -m 700 /data
COPY --from=build /opt/balcao /opt/balcao
ENV PATH=/opt/balcao/bin:$PATH PYTHONUNBUFFERED=1 BALCAO_DATA_DIR=/data GRANIAN_HOST=0.0.0.0
# In the volume, so that a new container does not fetch the models again.
ENV BALCAO_MODELS_DIR=/data/models
USER balcao
WORKDIR /home/balcao
VOLUME /data
EXPOSE 8000
CMD ["balcao", "up", "--host", "0.0.0.0"]
