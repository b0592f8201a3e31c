/* Clocks for deadlines and benchmarks. The solver's decisions never depend on them. */
#ifndef XSAPPER_BASE_CLOCK_H
#define XSAPPER_BASE_CLOCK_H

/* Seconds since an arbitrary start; never runs backwards. */
double clock_seconds(void);
/* Processor time that the calling thread has used. */
double clock_thread_seconds(void);

#endif
