#include "lodbench/runner.hpp"
#include "scenarios/built_in.hpp"

int main(int argc, char** argv) {
  return lodbench::runner_main(argc, argv, lodbench::built_in_scenarios());
}
