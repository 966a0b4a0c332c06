FROM python:3.11-slim
WORKDIR /src
COPY . .
RUN pip install --no-cache-dir .
RUN useradd --create-home patience && install -d -o patience /data
USER patience
VOLUME /data
ENV PATIENCE_HOST=0.0.0.0 PATIENCE_DB=/data/patience.sqlite3
EXPOSE 8000
CMD ["patience", "serve"]
