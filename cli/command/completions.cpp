// Scripts that complete the command line in a shell, made from the subcommands' own options.
#include <iostream>
#include <memory>
#include <stdexcept>

#include "command/subcommand.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

bool is_positional(const Option& option) { return option.names[0] != '-'; }

std::string names_of(const std::vector<Subcommand>& all) {
  std::string names;
  for (const Subcommand& subcommand : all) { names += subcommand.name + std::string(" "); }
  return names;
}

// With no candidates, the shell completes the name of a file.
void print_bash(const std::vector<Subcommand>& all) {
  std::cout << "_cuda_arch_auto() {\n"
               "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} words=\n"
               "  case \"${COMP_WORDS[1]} $before $word\" in\n"
            << "    \"${COMP_WORDS[1]} ${COMP_WORDS[0]} \"*) words='" << names_of(all) << "--help --version' ;;\n";
  for (const Subcommand& subcommand : all) {
    const std::string start = "    '" + std::string(subcommand.name) + " '";
    std::string options = "--help";
    for (const Option& option : subcommand.options) {
      const std::string name = is_positional(option) ? subcommand.name : split(option.names, ",").back();
      if (*option.choices != '\0') {
        std::cout << start << "'" << name << " '*) words='" << option.choices << "' ;;\n";
      }
      options += is_positional(option) ? "" : " " + name;
    }
    if (subcommand.command != nullptr) { std::cout << start << "'-- '*) words=$(compgen -c -- \"$word\") ;;\n"; }
    std::cout << start << "*' -'*) words='" << options << "' ;;\n";
  }
  std::cout << "  esac\n"
               "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
               "}\n"
               "complete -o default -F _cuda_arch_auto cuda-arch-auto\n";
}

std::string fish_word(const char* text) {
  std::string word = "'";
  for (const char byte : std::string_view(text)) {
    word += byte == '\'' || byte == '\\' ? std::string{'\\', byte} : std::string{byte};
  }
  return word + "'";
}

void print_fish(const std::vector<Subcommand>& all) {
  for (const Subcommand& subcommand : all) {
    std::cout << "complete -c cuda-arch-auto -n __fish_use_subcommand -f -a " << subcommand.name << " -d "
              << fish_word(subcommand.summary) << '\n';
    for (const Option& option : subcommand.options) {
      std::cout << "complete -c cuda-arch-auto -n '__fish_seen_subcommand_from " << subcommand.name << "' -d "
                << fish_word(option.help);
      if (!is_positional(option)) {
        std::cout << " -l " << split(option.names, ",").back().substr(2)
                  << (std::holds_alternative<bool*>(option.value) ? "" : " -r");
      }
      std::cout << (*option.choices != '\0' ? " -f -a " + fish_word(option.choices) : "") << '\n';
    }
  }
}

void print_powershell(const std::vector<Subcommand>& all) {
  std::cout << "Register-ArgumentCompleter -Native -CommandName cuda-arch-auto -ScriptBlock {\n"
               "  param($word, $line)\n"
               "  $words = switch (\"$($line.CommandElements[1])\") {\n";
  for (const Subcommand& subcommand : all) {
    std::cout << "    '" << subcommand.name << "' { '--help";
    for (const Option& option : subcommand.options) {
      std::cout << (is_positional(option) ? "" : " " + split(option.names, ",").back());
    }
    std::cout << "' }\n";
  }
  std::cout << "    default { '" << names_of(all) << "--help --version' }\n"
            << "  }\n  $words.Split(' ') | Where-Object { $_.StartsWith($word) }\n}\n";
}

int print_completions(const std::string& shell, const std::vector<Subcommand>& all) {
  if (shell == "bash") {
    print_bash(all);
  } else if (shell == "zsh") {
    std::cout << "autoload -U +X bashcompinit && bashcompinit\n";
    print_bash(all);
  } else if (shell == "fish") {
    print_fish(all);
  } else if (shell == "powershell" || shell == "pwsh") {
    print_powershell(all);
  } else {
    throw std::runtime_error("there are no completions for \"" + shell + "\".\nShells: bash, zsh, fish, powershell");
  }
  return kSuccess;
}

}  // namespace

Subcommand completions_subcommand(const std::vector<Subcommand>& all) {
  const auto shell = std::make_shared<std::string>();
  return {"completions",
          "Print the script that completes this command in a shell",
          "Example:\n  eval \"$(cuda-arch-auto completions bash)\"\n"
          "Exit status: 0 printed, 2 bad input.",
          {{"SHELL", shell.get(), "", "bash, zsh, fish or powershell", true, "bash zsh fish powershell"}},
          [shell, &all] { return print_completions(lower_case(*shell), all); }};
}

}  // namespace cuda_arch_auto
