#include "nvcc/call.h"

#include <algorithm>
#include <cctype>

#include "command/system.h"
#include "command/terminal.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

// An options file may name itself, which is then left for nvcc to report.
constexpr int kMostOptionsFiles = 64;

struct Spelling {
  std::string_view name, long_name;
  bool has_value;
};

// The options that matter here, and those whose value could be taken for an option or an input.
// Source: `nvcc --help`.
constexpr Spelling kSpellings[] = {
    {"-arch", "--gpu-architecture", true},
    {"-code", "--gpu-code", true},
    {"-gencode", "--generate-code", true},
    {"-ccbin", "--compiler-bindir", true},
    {"-optf", "--options-file", true},
    {"-o", "--output-file", true},
    {"-x", "--x", true},
    {"-l", "--library", true},
    {"-L", "--library-path", true},
    {"-I", "--include-path", true},
    {"-isystem", "--system-include", true},
    {"-t", "--threads", true},
    {"-cudart", "--cudart", true},
    {"-include", "--pre-include", true},
    {"-target-dir", "--target-directory", true},
    {"-keep-dir", "--keep-dir", true},
    {"-MF", "--dependency-output", true},
    {"-MT", "--dependency-target-name", true},
    {"-run-args", "--run-args", true},
    {"-Xcompiler", "--compiler-options", true},
    {"-Xlinker", "--linker-options", true},
    {"-Xarchive", "--archive-options", true},
    {"-Xptxas", "--ptxas-options", true},
    {"-Xnvlink", "--nvlink-options", true},
    {"-Xfatbin", "--fatbin-options", true},
    {"-Xcudafe", "--cudafe-options", true},
    {"-Xcicc", "--cicc-options", true},
    {"-c", "--compile", false},
    {"-dc", "--device-c", false},
    {"-dw", "--device-w", false},
    {"-dlink", "--device-link", false},
    {"-dlto", "--dlink-time-opt", false},
    {"-E", "--preprocess", false},
    {"-M", "--generate-dependencies", false},
    {"-MM", "--generate-nonsystem-dependencies", false},
    {"-MD", "--generate-dependencies-with-compile", false},
    {"-MMD", "--generate-nonsystem-dependencies-with-compile", false},
    {"-MP", "--generate-dependency-targets", false},
    {"-lib", "--lib", false},
    {"-link", "--link", false},
    {"-lineinfo", "--generate-line-info", false},
    {"-lto", "--lto", false},
    {"-ltoir", "--ltoir", false},
    {"-ldir", "--libdevice-directory", true},
    {"-h", "--help", false},
    {"-V", "--version", false},
    {"-code-ls", "--list-gpu-code", false},
    {"-arch-ls", "--list-gpu-arch", false},
};

struct Word {
  std::string text;
  // As it stands in a file or variable, with its quotes.
  std::string raw;
};

// Splits as nvcc does: at white space outside double quotes, where a backslash escapes. On Windows
// that is the separator of paths, and escapes only a quote.
std::vector<Word> words_in(std::string_view text) {
  constexpr bool kEscapesAll = std::filesystem::path::preferred_separator == '/';
  std::vector<Word> words;
  bool is_quoted = false;
  bool is_inside = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!is_quoted && std::isspace(static_cast<unsigned char>(text[i])) != 0) {
      is_inside = false;
      continue;
    }
    Word& word = is_inside ? words.back() : words.emplace_back();
    is_inside = true;
    word.raw += text[i];
    if (text[i] == '"') {
      is_quoted = !is_quoted;
    } else if (text[i] == '\\' && i + 1 < text.size() && (kEscapesAll || text[i + 1] == '"')) {
      word.raw += text[++i];
      word.text += text[i];
    } else {
      word.text += text[i];
    }
  }
  return words;
}

// An option with its value, or an input, which has no name.
struct Item {
  std::string name, value;
  std::vector<std::string> raw;
};

std::vector<Item> items_in(const std::vector<Word>& words) {
  std::vector<Item> items;
  for (auto word = words.begin(); word != words.end(); ++word) {
    Item& item = items.emplace_back(Item{"", word->text, {word->raw}});
    if (word->text.size() < 2 || word->text[0] != '-') { continue; }
    const std::size_t equals = word->text.find('=');
    item.name = word->text.substr(0, equals);
    item.value = equals == std::string::npos ? "" : word->text.substr(equals + 1);
    const auto* const known = std::find_if(std::begin(kSpellings), std::end(kSpellings), [&item](const Spelling& each) {
      return item.name == each.name || item.name == each.long_name;
    });
    if (known != std::end(kSpellings)) {
      item.name = known->name;
      if (known->has_value && equals == std::string::npos && word + 1 != words.end()) {
        item.value = (++word)->text;
        item.raw.push_back(word->raw);
      }
    } else if (item.name.size() > 1 && item.name[1] == '-') {
      item.name.erase(0, 1);  // Such as --cubin, which is -cubin too.
    } else if (std::string_view("lLI").find(word->text[1]) != std::string_view::npos) {
      item = {word->text.substr(0, 2), word->text.substr(2), item.raw};
    }
  }
  return items;
}

std::vector<Item> items_in(const std::vector<std::string>& arguments) {
  std::vector<Word> words;
  words.reserve(arguments.size());
  for (const std::string& argument : arguments) { words.push_back({argument, argument}); }
  return items_in(words);
}

std::vector<Item> items_in_file(const std::string& name, int& files_left) {
  const auto path = std::filesystem::u8path(name);
  // A pipe can be read only once, so it is left to nvcc.
  return items_in(words_in(files_left-- > 0 && is_file(path) ? read_file(path).value_or("") : ""));
}

// Leaves options out of lists of items, and out of the options files that those name.
struct Filter {
  const Names& names;
  const std::function<std::filesystem::path()>& new_file;
  int files_left = kMostOptionsFiles;
  int removed = 0;

  std::vector<std::string> apply(const std::vector<Item>& items, const std::string& quote) {
    std::vector<std::string> words;
    for (const Item& item : items) {
      const int before = removed;
      std::vector<std::string> files;
      for (const std::string& name : split(item.name == "-optf" ? item.value : "", ",")) {
        files.push_back(apply_to_file(name));
      }
      if (std::find(names.begin(), names.end(), item.name) != names.end()) {
        ++removed;
      } else if (removed == before) {
        words.insert(words.end(), item.raw.begin(), item.raw.end());
      } else {
        words.insert(words.end(), {"-optf", quote});
        words.back().append(join(files, ",")).append(quote);
      }
    }
    return words;
  }

  std::string apply_to_file(const std::string& name) {
    const int before = removed;
    const std::vector<std::string> words = apply(items_in_file(name, files_left), "\"");
    if (removed == before) { return name; }
    const std::filesystem::path copy = new_file();
    write_file(copy, join(words, " "));
    return copy.generic_u8string();
  }
};

}  // namespace

Call::Call(Arguments arguments) : arguments_(std::move(arguments)) {
  int files_left = kMostOptionsFiles;
  const std::function<void(const std::vector<Item>&)> read = [&](const std::vector<Item>& items) {
    for (const Item& item : items) {
      if (item.name.empty()) {
        inputs_.push_back(item.value);
      } else if (item.name != "-optf") {
        options_.push_back({item.name, item.value});
      } else {
        for (const std::string& name : split(item.value, ",")) { read(items_in_file(name, files_left)); }
      }
    }
  };
  read(items_in(words_in(arguments_.before)));
  read(items_in(arguments_.words));
  read(items_in(words_in(arguments_.after)));
}

bool Call::has(const Names& names) const {
  return std::any_of(options_.begin(), options_.end(), [&names](const Option& option) {
    return std::find(names.begin(), names.end(), option.name) != names.end();
  });
}

std::vector<std::string> Call::values(std::string_view name) const {
  std::vector<std::string> found;
  for (const Option& option : options_) {
    if (option.name == name) { found.push_back(option.value); }
  }
  return found;
}

std::string Call::last(std::string_view name) const {
  const std::vector<std::string> found = values(name);
  return found.empty() ? "" : found.back();
}

Arguments Call::without(const Names& names, const std::function<std::filesystem::path()>& new_file) const {
  if (!has(names)) { return arguments_; }
  Filter filter{names, new_file};
  Arguments rest;
  rest.before = join(filter.apply(items_in(words_in(arguments_.before)), "\""), " ");
  rest.words = filter.apply(items_in(arguments_.words), "");
  rest.after = join(filter.apply(items_in(words_in(arguments_.after)), "\""), " ");
  return rest;
}

}  // namespace cuda_arch_auto
