// The measurements as a Markdown table or as JSON.
#pragma once

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "subject.h"

namespace benchmark {

struct Row {
  std::string kernel;
  std::string size;
  std::string layout;
  double microseconds;
  // In GB/s, counting the bytes read and the bytes written.
  double ours;
  double cub;
  double copy;
  Target target;
  bool correct;

  bool met() const { return correct && ours >= target.of_cub * cub && ours >= target.of_copy * copy; }
};

struct Report {
  std::string gpu;
  std::string toolkit;
  std::string launches;
  std::vector<Row> rows;
};

inline const char* verdict(const Row& row) {
  if (!row.correct) { return "**wrong result**"; }
  return row.met() ? "yes" : "**no**";
}

inline void print_markdown(const Report& report) {
  std::printf("%s, CUDA %s, %s launches. GB/s count bytes read and written.\n\n", report.gpu.c_str(),
              report.toolkit.c_str(), report.launches.c_str());
  std::puts("| Kernel | Size | Layout | µs | GB/s | CUB | Copy | × CUB | × copy | Target | Met |");
  std::puts("|---|---|---|--:|--:|--:|--:|--:|--:|---|---|");
  for (const Row& row : report.rows) {
    std::printf("| %s | %s | %s | %.2f | %.1f | %.1f | %.1f | %.3f | %.3f | %.2f × CUB", row.kernel.c_str(),
                row.size.c_str(), row.layout.c_str(), row.microseconds, row.ours, row.cub, row.copy, row.ours / row.cub,
                row.ours / row.copy, row.target.of_cub);
    if (row.target.of_copy != 0) { std::printf(", %.2f × copy", row.target.of_copy); }
    std::printf(" | %s |\n", verdict(row));
  }
  const auto met = std::count_if(report.rows.begin(), report.rows.end(), [](const Row& r) { return r.met(); });
  std::printf("\n%td of %zu targets met.\n", met, report.rows.size());
}

// The GPU's name comes from the driver, and may hold anything.
inline std::string json_string(const std::string& text) {
  std::string quoted = "\"";
  for (const unsigned char letter : text) {
    char escape[8] = {static_cast<char>(letter)};
    if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\') {
      std::snprintf(escape, sizeof escape, "\\u%04x", letter);
    }
    quoted += escape;
  }
  return quoted + '"';
}

inline void print_json(const Report& report) {
  std::printf(R"({"gpu": %s, "toolkit": "%s", "launches": "%s", "rows": [)", json_string(report.gpu).c_str(),
              report.toolkit.c_str(), report.launches.c_str());
  const char* separator = "\n";
  for (const Row& row : report.rows) {
    std::printf(R"(%s  {"kernel": "%s", "size": "%s", "layout": "%s", "microseconds": %.3f, )"
                R"("gbps": %.3f, "cub_gbps": %.3f, "copy_gbps": %.3f, "target_of_cub": %.2f, )"
                R"("target_of_copy": %.2f, "correct": %s, "met": %s})",
                separator, row.kernel.c_str(), row.size.c_str(), row.layout.c_str(), row.microseconds, row.ours,
                row.cub, row.copy, row.target.of_cub, row.target.of_copy, row.correct ? "true" : "false",
                row.met() ? "true" : "false");
    separator = ",\n";
  }
  std::puts("\n]}");
}

}  // namespace benchmark
