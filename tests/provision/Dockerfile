# A release of Debian or Ubuntu with the CUDA toolkit that it shipped.
ARG BASE
FROM ${BASE}

# Debian keeps CUDA in non-free. Ubuntu's images list multiverse already.
RUN find /etc/apt/sources.list* -type f -exec sed -i 's/ main$/ main contrib non-free/' {} + \
  && apt-get update \
  && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
    g++ make ninja-build nvidia-cuda-toolkit
