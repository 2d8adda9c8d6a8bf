FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system oware && install -d -o oware -m 700 /data
USER oware
ENV OWARE_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["oware", "serve", "--host", "0.0.0.0"]
