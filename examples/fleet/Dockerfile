# From the root of the checkout:  docker build -f examples/fleet/Dockerfile -t fleet .
# `docker build` sees no GPU, so the machine files say what to build for.
FROM nvidia/cuda:13.0.0-devel-ubuntu24.04 AS build
RUN apt-get update && apt-get install -y --no-install-recommends cmake ninja-build
COPY cmake /src/cmake
COPY examples/fleet /src/examples/fleet
RUN cmake -S /src/examples/fleet -B /build -G Ninja -DCMAKE_BUILD_TYPE=Release && cmake --build /build

FROM nvidia/cuda:13.0.0-base-ubuntu24.04
COPY --from=build /build/fleet /usr/local/bin/fleet
CMD ["fleet"]
