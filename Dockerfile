FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.lock /src \
    && rm -r /src \
    && useradd --create-home facetwire \
    && install -d -o facetwire /var/lib/facetwire /var/cache/facetwire

USER facetwire
WORKDIR /home/facetwire
ENV FACETWIRE_HOME=/var/lib/facetwire \
    FACETWIRE_CACHE=/var/cache/facetwire \
    FACETWIRE_BIND=0.0.0.0:8000
EXPOSE 8000

ENTRYPOINT ["facetwire"]
CMD ["serve"]
