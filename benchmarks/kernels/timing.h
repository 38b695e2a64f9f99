// Times several contenders in turn, so that drift in clocks or temperature reaches all alike.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

#include "subject.h"

namespace benchmark {

// Queues a batch of calls on the stream.
using Batch = std::function<void()>;

// The same batch as a graph, whose replay leaves out the host's cost of launching.
inline Batch as_graph(const Batch& batch, cudaStream_t stream) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  batch();
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiate(&executable, graph));
  check(cudaGraphDestroy(graph));
  const std::shared_ptr<CUgraphExec_st> owner(executable, cudaGraphExecDestroy);
  return [owner, stream] { check(cudaGraphLaunch(owner.get(), stream)); };
}

using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;

inline Event record(cudaStream_t stream) {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event));
  Event owner(event, cudaEventDestroy);
  check(cudaEventRecord(event, stream));
  return owner;
}

inline double seconds(const Batch& batch, cudaStream_t stream) {
  const Event start = record(stream);
  batch();
  const Event stop = record(stream);
  check(cudaEventSynchronize(stop.get()));
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()));
  return milliseconds / 1e3;
}

// The median time of each batch over `rounds`, after one round to warm up. Each round starts with
// another batch, so that none always inherits the same neighbour's cache.
inline std::vector<double> median_seconds(const std::vector<Batch>& batches, std::size_t rounds, cudaStream_t stream) {
  std::vector<std::vector<double>> samples(batches.size());
  for (std::size_t round = 0; round <= rounds; ++round) {
    for (std::size_t turn = 0; turn < batches.size(); ++turn) {
      const std::size_t k = (round + turn) % batches.size();
      samples[k].push_back(seconds(batches[k], stream));
    }
  }
  std::vector<double> medians;
  medians.reserve(samples.size());
  for (std::vector<double>& times : samples) {
    std::sort(times.begin() + 1, times.end());
    medians.push_back(times[1 + rounds / 2]);
  }
  return medians;
}

}  // namespace benchmark
