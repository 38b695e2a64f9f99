#include "command/terminal.h"

#include <uv.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

namespace cuda_arch_auto {
namespace {

constexpr uv_file kStandardOutput = 1;
constexpr uv_file kStandardError = 2;
constexpr std::string_view kEraseLine = "\r\033[K";

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_terminal(uv_file file) { return uv_guess_handle(file) == UV_TTY && environment("TERM") != "dumb"; }

std::string styled_for(uv_file file, Style style, std::string_view text) {
  constexpr const char* kCodes[] = {"1", "1;32", "1;33", "1;31"};
  if (!is_terminal(file) || !environment("NO_COLOR").empty()) { return printable(text); }
  return "\033[" + std::string(kCodes[static_cast<int>(style)]) + "m" + printable(text) + "\033[0m";
}

std::string label_for(uv_file file, Severity severity) {
  constexpr const char* kLabels[] = {"error:", "warning:", "note:"};
  constexpr Style kStyles[] = {Style::bad, Style::doubtful, Style::heading};
  const auto index = static_cast<int>(severity);
  return styled_for(file, kStyles[index], kLabels[index]);
}

// UTF-8 continuation bytes take no column.
std::size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result(text);
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto byte = static_cast<unsigned char>(result[i]);
    if (byte < 0x20 || byte == 0x7F) {
      result[i] = '?';
    } else if (i > 0 && result[i - 1] == '\xC2' && byte >= 0x80 && byte < 0xA0) {
      // The C1 controls, in UTF-8.
      result[i - 1] = result[i] = '?';
    }
  }
  return result;
}

std::string printable_lines(std::string_view text, std::string_view indent) {
  text = text.substr(0, text.find_last_not_of("\r\n") + 1);
  std::string result;
  for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    result += printable(text.substr(0, end)) + '\n';
    result += indent;
    text.remove_prefix(end + 1);
  }
  return result + printable(text);
}

std::string styled(Style style, std::string_view text) { return styled_for(kStandardOutput, style, text); }

std::string label(Severity severity) { return label_for(kStandardOutput, severity); }

void print_diagnostic(Severity severity, std::string_view text) {
  std::cerr << "cuda-arch-auto: " << label_for(kStandardError, severity) << ' ' << printable_lines(text, "  ") << '\n';
}

void print_progress(std::string_view text) {
  std::cerr << (is_terminal(kStandardError) ? kEraseLine : "") << "cuda-arch-auto: " + printable(text) + '\n';
}

bool& is_verbose() {
  static bool verbose = false;
  return verbose;
}

void print_table(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) { widths[i] = std::max(widths[i], width_of(printable(row[i]))); }
  }
  for (const auto& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      line += cell + std::string(widths[i] - width_of(cell) + 2, ' ');
    }
    std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  std::string result;
  for (const std::string& item : items) {
    result += &item == items.data() ? "" : separator;
    result += item;
  }
  return result;
}

StatusLine::StatusLine() : enabled_(is_terminal(kStandardError)) {}

StatusLine::~StatusLine() {
  if (enabled_) { std::cerr << kEraseLine; }
}

void StatusLine::show(std::string_view action, std::string_view subject) {
  // A line that wraps cannot be erased, so only the end of a long subject is shown.
  constexpr std::size_t kLongestSubject = 60;
  if (!enabled_ || std::chrono::steady_clock::now() < next_update_) { return; }
  next_update_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  subject.remove_prefix(subject.size() - std::min(subject.size(), kLongestSubject));
  std::cerr << kEraseLine << action << ' ' << printable(subject);
}

}  // namespace cuda_arch_auto
