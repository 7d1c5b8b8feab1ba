// The least that a C++ program costs to start: it prints its argument.
#include <iostream>

int main(int argc, char** argv) {
  if (argc > 1) std::cout << argv[1];
}
