/* Threads and atomic words. Without them, or with LIFE_ONE_THREAD defined, the engine has one thread. */
#ifndef LIFE_THREADS_H
#define LIFE_THREADS_H

#if defined(__GNUC__) && __GCC_ATOMIC_LLONG_LOCK_FREE == 2 && !defined(_WIN32) && !defined(LIFE_ONE_THREAD)
#include <pthread.h>
#include <sched.h>

#define LIFE_MOST_THREADS 64
/* Whoever loads a word also sees all that was written before it was stored. */
#define life_load(word) __atomic_load_n(word, __ATOMIC_ACQUIRE)
#define life_publish(word, value) __atomic_store_n(word, value, __ATOMIC_RELEASE)
#define life_fetch_add(word, amount) __atomic_fetch_add(word, amount, __ATOMIC_ACQ_REL)
#define life_replace(word, expected, value) __sync_bool_compare_and_swap(word, expected, value)

typedef struct {
    pthread_t id;
    void *(*run)(void *), *argument;
#ifdef __GLIBC__
    int is_steered;
    cpu_set_t cores;
#endif
} life_thread;

static inline void *life_enter_thread(void *started) {
    life_thread *thread = started;
#ifdef __GLIBC__
    if (thread->is_steered) sched_setaffinity(0, sizeof(cpu_set_t), &thread->cores);
#endif
    return thread->run(thread->argument);
}

static inline int life_create_thread(life_thread *thread) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 20); /* the usual 8 MB each would strain a `ulimit -v` */
#ifdef __GLIBC__
    if (thread->is_steered) {
        cpu_set_t others = thread->cores;
        CPU_CLR(sched_getcpu(), &others);
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    }
#endif
    int started = pthread_create(&thread->id, &attributes, life_enter_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static inline int life_start_thread(life_thread *thread, void *(*run)(void *), void *argument) {
    thread->run = run, thread->argument = argument;
#ifdef __GLIBC__
    /* Linux often starts a thread on its maker's core, and takes many milliseconds to move it. */
    thread->is_steered = sched_getaffinity(0, sizeof(cpu_set_t), &thread->cores) == 0 && CPU_COUNT(&thread->cores) > 1;
    if (thread->is_steered && life_create_thread(thread)) return 1;
    thread->is_steered = 0; /* a sandbox may deny sched_setaffinity, and then pthread_create fails */
#endif
    return life_create_thread(thread);
}
#define life_join_thread(thread) ((void)pthread_join((thread)->id, NULL))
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
