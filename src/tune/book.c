#include "tune/tune.h"
int tune_book(const Job *job)
{
    return !job;
}
