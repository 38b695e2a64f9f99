// The C++ half of a program whose CUDA half is trial.cu. It is linked, never run.

#include <string>

std::string trial_text();

int main() { return trial_text().empty() ? 1 : 0; }
