// The C++ half of a program whose CUDA half is trial.cu. It is linked, never run.

#include <string>

std::string trial_text(float* value);

int main() { return trial_text(nullptr).empty() ? 1 : 0; }
