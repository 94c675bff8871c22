package com.gradescope.jh61b.grader;

/** Stands in for the annotation of Gradescope's Java samples. `grader new` reads its values. */
public @interface GradedTest {
    String name() default "";

    String number() default "";

    double max_score() default 1;

    String visibility() default "visible";
}
