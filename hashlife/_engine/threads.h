/* Threads and atomic words. Without them, or with LIFE_ONE_THREAD defined, the engine has one thread. */
#ifndef LIFE_THREADS_H
#define LIFE_THREADS_H

#if defined(__GNUC__) && __GCC_ATOMIC_LLONG_LOCK_FREE == 2 && !defined(_WIN32) && !defined(LIFE_ONE_THREAD)
#include <pthread.h>

#define LIFE_MOST_THREADS 64
/* Whoever loads a word also sees all that was written before it was stored. */
#define life_load(word) __atomic_load_n(word, __ATOMIC_ACQUIRE)
#define life_publish(word, value) __atomic_store_n(word, value, __ATOMIC_RELEASE)
#define life_fetch_add(word, amount) __atomic_fetch_add(word, amount, __ATOMIC_ACQ_REL)
#define life_replace(word, expected, value) __sync_bool_compare_and_swap(word, expected, value)

typedef pthread_t life_thread;

static inline int life_start_thread(life_thread *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 20); /* the usual 8 MB each would strain a `ulimit -v` */
    int started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}
#define life_join_thread(thread) ((void)pthread_join(thread, NULL))
#else
#define LIFE_MOST_THREADS 1
#define life_load(word) (*(word))
#define life_publish(word, value) ((void)(*(word) = (value)))
#define life_fetch_add(word, amount) ((*(word) += (amount)) - (amount))
#define life_replace(word, expected, value) (*(word) == (expected) ? (*(word) = (value), 1) : 0)

typedef int life_thread;
#define life_start_thread(thread, run, argument) ((void)(thread), (void)(run), (void)(argument), 0)
#define life_join_thread(thread) ((void)(thread))
#endif

#endif
