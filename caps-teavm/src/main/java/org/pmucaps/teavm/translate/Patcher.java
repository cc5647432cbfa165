package org.pmucaps.teavm.translate;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.teavm.patches.CharacterPatches;
import org.pmucaps.teavm.patches.CollectionPatches;
import org.pmucaps.teavm.patches.NumberPatches;
import org.pmucaps.teavm.patches.Patch;
import org.pmucaps.teavm.patches.PicocliPatches;
import org.pmucaps.teavm.patches.Reads;
import org.pmucaps.teavm.patches.StringPatches;
import org.pmucaps.teavm.patches.SystemPatches;
import org.teavm.model.AccessLevel;
import org.teavm.model.AnnotationHolder;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.FieldReference;
import org.teavm.model.Instruction;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.ExitInstruction;
import org.teavm.model.instructions.GetFieldInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;

/** Has the methods that {@link Patch} names call the patches, and adds those that are missing. */
final class Patcher implements ClassHolderTransformer {
  private static final List<Class<?>> ON_EVERY_HOST =
      List.of(
          StringPatches.class,
          CharacterPatches.class,
          CollectionPatches.class,
          NumberPatches.class,
          SystemPatches.class,
          PicocliPatches.class);

  private final Map<String, List<Method>> byTarget;

  Patcher(List<Class<?>> ofHost) {
    byTarget =
        Stream.concat(ON_EVERY_HOST.stream(), ofHost.stream())
            .flatMap(type -> Stream.of(type.getMethods()))
            .filter(method -> method.isAnnotationPresent(Patch.class))
            .sorted(Comparator.comparing(Method::toString))
            .collect(Collectors.groupingBy(method -> method.getAnnotation(Patch.class).value()));
  }

  @Override
  public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
    for (Method patch : byTarget.getOrDefault(type.getName(), List.of())) {
      MethodReference called = reference(patch);
      MethodHolder method = target(type, called, patch.getAnnotation(Patch.class));
      method.getModifiers().removeAll(List.of(ElementModifier.ABSTRACT, ElementModifier.NATIVE));
      method.setProgram(calling(called, method.hasModifier(ElementModifier.STATIC)));
    }
    for (MethodHolder method : type.getMethods()) {
      AnnotationHolder reads = method.getAnnotations().get(Reads.class.getName());
      if (reads != null) {
        method.getModifiers().remove(ElementModifier.NATIVE);
        method.setProgram(
            reading(
                new FieldReference(reads.getValue("value").getString(), method.getName()),
                method.getResultType()));
      }
    }
  }

  private static Program reading(FieldReference field, ValueType type) {
    Program program = new Program();
    program.createVariable();
    GetFieldInstruction get = new GetFieldInstruction();
    get.setField(field);
    get.setFieldType(type);
    get.setInstance(program.createVariable());
    get.setReceiver(program.createVariable());
    return returning(program, get, get.getReceiver());
  }

  private static Program returning(Program program, Instruction only, @Nullable Variable result) {
    ExitInstruction exit = new ExitInstruction();
    exit.setValueToReturn(result);
    program.createBasicBlock().addAll(List.of(only, exit));
    return program;
  }

  static MethodReference reference(Method method) {
    return new MethodReference(
        method.getDeclaringClass().getName(),
        method.getName(),
        Stream.concat(Stream.of(method.getParameterTypes()), Stream.of(method.getReturnType()))
            .map(ValueType::parse)
            .toArray(ValueType[]::new));
  }

  private static MethodHolder target(ClassHolder type, MethodReference called, Patch patch) {
    ValueType[] signature = called.getSignature();
    MethodDescriptor wanted =
        new MethodDescriptor(
            called.getName(),
            Arrays.copyOfRange(signature, patch.isStatic() ? 0 : 1, signature.length));
    MethodHolder method = type.getMethod(wanted);
    // A patch must not go quiet when its method is renamed, nor outlive the gap that it fills.
    if (patch.adds() != (method == null)) {
      throw new IllegalStateException(
          type.getName() + (patch.adds() ? " now has " : " has no ") + wanted);
    }
    if (method == null) {
      method = new MethodHolder(wanted);
      method.setLevel(AccessLevel.PUBLIC);
      if (patch.isStatic()) {
        method.getModifiers().add(ElementModifier.STATIC);
      }
      type.addMethod(method);
    }
    return method;
  }

  /**
   * Returns a method's body that hands its receiver and arguments on. Variable 0 is the receiver.
   */
  private static Program calling(MethodReference patch, boolean isStatic) {
    Program program = new Program();
    if (isStatic) {
      program.createVariable();
    }
    InvokeInstruction call = new InvokeInstruction();
    call.setType(InvocationType.SPECIAL);
    call.setMethod(patch);
    call.setArguments(
        Stream.generate(program::createVariable)
            .limit(patch.parameterCount())
            .toArray(Variable[]::new));
    if (patch.getReturnType() != ValueType.VOID) {
      call.setReceiver(program.createVariable());
    }
    return returning(program, call, call.getReceiver());
  }
}
