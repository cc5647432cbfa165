package org.pmucaps.teavm.patches;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a static method the body of another class's method of the same name and types. For an
 * instance method, the first parameter is the receiver.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Patch {
  /** The other class's name. */
  String value();

  boolean isStatic() default false;

  /** Whether the class lacks the method. */
  boolean adds() default false;
}
