// Output for people. Colour and progress appear on a terminal only.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace cuda_arch_auto {

enum class Style { heading, good, doubtful, bad };
enum class Severity { error, warning, note };

// Text from files and drivers, with its control characters made harmless.
std::string printable(std::string_view text);

// The same for text of several lines, of which all but the first are indented.
std::string printable_lines(std::string_view text, std::string_view indent);

// For standard output.
std::string styled(Style style, std::string_view text);
std::string label(Severity severity);

void print_diagnostic(Severity severity, std::string_view text);

// A line on standard error about work in hand. It takes the place of a StatusLine's.
void print_progress(std::string_view text);

// Whether --verbose was given.
bool& is_verbose();

// Prints printable() cells in aligned columns.
void print_table(const std::vector<std::vector<std::string>>& rows, std::string_view indent);

std::string join(const std::vector<std::string>& items, std::string_view separator);

// One line on standard error that says what is being done, and is erased at the end.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  // Updates that come faster than one can read are dropped.
  void show(std::string_view action, std::string_view subject = {});

 private:
  bool enabled_;
  std::chrono::steady_clock::time_point next_update_;
};

}  // namespace cuda_arch_auto
