// Times every kernel beside CUB and a device-to-device copy, and says which targets are met.
//
//   kernel_benchmark [--json] [--graph] [KERNEL...]
//
// --graph replays the launches as graphs, which leaves out the host's time. Naming kernels, as the
// table does, times only those; a profiler then sees the kernel and CUB's on 1 GiB first.
//
// Exit status: 0 measured (whether or not every target was met), 1 a wrong result or an error,
// 2 a bad argument, 77 no GPU.
#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "data.cuh"
#include "report.h"
#include "subject.h"
#include "timing.h"

namespace benchmark {
namespace {

constexpr std::size_t gibibyte = std::size_t{1} << 30;
// Room for offsets and for a reduction's result; it keeps each slice of a buffer aligned.
constexpr std::size_t slack = 4096;
constexpr std::size_t buffer_bytes = gibibyte + slack;
constexpr std::size_t rounds = 15;
constexpr Target at_most_a_tenth_slower = {1 / 1.1, 0};

struct Size {
  const char* name;
  std::size_t bytes;
  std::size_t calls;  // in one timed batch
};

struct Layout {
  const char* name;
  std::size_t elements_short;
  std::array<std::size_t, 3> input_offsets;  // in elements
  std::size_t output_offset;
};

constexpr Size sizes[] = {{"1 GiB", gibibyte, 4}, {"4 MiB", 4 << 20, 200}, {"4 KiB", 4 << 10, 200}};
constexpr Layout layouts[] = {
    {"aligned", 0, {0, 0, 0}, 0}, {"odd length", 1, {0, 0, 0}, 0}, {"unaligned", 0, {1, 2, 0}, 3}};

class Bench {
 public:
  explicit Bench(bool graphs) : graphs_(graphs) { check(cudaStreamCreate(&stream_)); }

  void measure(const Subject& subject, std::vector<Row>& rows) const {
    for (std::size_t k = 0; k < subject.arity; ++k) { fill(in_[k].get(), buffer_bytes, subject.data, k + 1); }
    for (const Size& size : sizes) {
      for (const Layout& layout : layouts) { rows.push_back(measure(subject, size, layout)); }
    }
  }

 private:
  // Each call of a batch has its own slice of the buffers, so that 4 MiB is not served by the
  // cache.
  Arguments arguments(const Subject& subject, const Size& size, const Layout& layout, std::size_t call,
                      char* out) const {
    const std::size_t width = subject.element_bytes;
    const std::size_t slice = call % (buffer_bytes / (size.bytes + slack)) * (size.bytes + slack);
    const std::size_t offset = subject.result == Result::elements ? layout.output_offset : 0;
    Arguments a = {
        {}, out + slice + offset * width, size.bytes / width - layout.elements_short, scratch_.get(), stream_};
    for (std::size_t k = 0; k < subject.arity; ++k) {
      a.in[k] = in_[k].get() + slice + layout.input_offsets[k] * width;
    }
    return a;
  }

  bool correct(const Subject& subject, const Size& size, const Layout& layout) const {
    const Arguments ours = arguments(subject, size, layout, 0, out_.get());
    const Arguments cub = arguments(subject, size, layout, 0, cub_out_.get());
    check(cudaMemset(out_.get(), 0xFF, size.bytes + slack));
    check(cudaMemset(cub_out_.get(), 0xFE, size.bytes + slack));
    check(subject.ours(ours));
    check(subject.cub(cub));
    return agree(subject, ours.out, cub.out, ours.count);
  }

  Batch batch(const Call& call, const Subject& subject, const Size& size, const Layout& layout) const {
    std::vector<Arguments> calls;
    calls.reserve(size.calls);
    for (std::size_t i = 0; i < size.calls; ++i) { calls.push_back(arguments(subject, size, layout, i, out_.get())); }
    return [call, calls] {
      for (const Arguments& a : calls) { check(call(a)); }
    };
  }

  Row measure(const Subject& subject, const Size& size, const Layout& layout) const {
    const bool right = correct(subject, size, layout);
    const Call copy = [&size](const Arguments& a) {
      return cudaMemcpyAsync(a.out, a.in[0], size.bytes, cudaMemcpyDeviceToDevice, a.stream);
    };
    const Layout& aligned = layouts[0];
    const auto contender = [&](const Call& call) {
      const Batch direct = batch(call, subject, size, layout);
      return graphs_ ? as_graph(direct, stream_) : direct;
    };
    // The copy is never a graph: there it is a third slower, which would flatter the kernels.
    const std::vector<double> times = median_seconds(
        {contender(subject.ours), contender(subject.cub), batch(copy, subject, size, aligned)}, rounds, stream_);

    const double gigabytes = static_cast<double>(size.bytes * size.calls) / 1e9;
    const double arrays = subject.arity + (subject.result == Result::elements ? 1 : 0);
    const bool headline = size.bytes == gibibyte && &layout == &aligned;
    return {subject.name,
            size.name,
            layout.name,
            times[0] * 1e6 / size.calls,
            arrays * gigabytes / times[0],
            arrays * gigabytes / times[1],
            2 * gigabytes / times[2],
            headline ? subject.target : at_most_a_tenth_slower,
            right};
  }

  bool graphs_;
  cudaStream_t stream_ = nullptr;
  std::array<Buffer, 3> in_ = {allocate(buffer_bytes), allocate(buffer_bytes), allocate(buffer_bytes)};
  Buffer out_ = allocate(buffer_bytes);
  Buffer cub_out_ = allocate(buffer_bytes);
  Buffer scratch_ = allocate(scratch_bytes);
};

int run(const std::vector<Subject>& subjects, bool json, bool graphs) {
  cudaDeviceProp gpu{};
  const cudaError_t error = cudaGetDeviceProperties(&gpu, 0);
  if (error != cudaSuccess) {
    std::fprintf(stderr, "skipped: no GPU: %s\n", cudaGetErrorString(error));
    return 77;
  }
  Report report = {gpu.name,
                   std::to_string(CUDART_VERSION / 1000) + '.' + std::to_string(CUDART_VERSION % 1000 / 10),
                   graphs ? "graph" : "stream",
                   {}};
  const Bench bench(graphs);
  for (const Subject& subject : subjects) { bench.measure(subject, report.rows); }
  (json ? print_json : print_markdown)(report);
  const auto correct = [](const Row& row) { return row.correct; };
  return std::all_of(report.rows.begin(), report.rows.end(), correct) ? 0 : 1;
}

int run_command(const std::vector<std::string>& arguments) {
  const std::vector<Subject> all = all_subjects();
  std::vector<Subject> chosen;
  bool json = false;
  bool graphs = false;
  for (const std::string& argument : arguments) {
    const auto named =
        std::find_if(all.begin(), all.end(), [&](const Subject& subject) { return subject.name == argument; });
    if (argument == "--json") {
      json = true;
    } else if (argument == "--graph") {
      graphs = true;
    } else if (named != all.end()) {
      chosen.push_back(*named);
    } else {
      std::fprintf(stderr, "unknown argument '%s'\n", argument.c_str());
      std::fputs("usage: kernel_benchmark [--json] [--graph] [KERNEL...]\nkernels:\n", stderr);
      for (const Subject& subject : all) { std::fprintf(stderr, "  %s\n", subject.name.c_str()); }
      return 2;
    }
  }
  return run(chosen.empty() ? all : chosen, json, graphs);
}

}  // namespace
}  // namespace benchmark

int main(int argc, char** argv) {
  try {
    return benchmark::run_command({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kernel_benchmark: %s\n", error.what());
    return 1;
  }
}
