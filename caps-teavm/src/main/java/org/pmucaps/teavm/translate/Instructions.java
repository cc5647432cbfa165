package org.pmucaps.teavm.translate;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.teavm.patches.NumberPatches;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.IntegerConstantInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.MonitorEnterInstruction;
import org.teavm.model.instructions.MonitorExitInstruction;
import org.teavm.model.instructions.NumericOperandType;

/** Rewrites the instructions whose translation would not do what Java's do. */
final class Instructions implements ClassHolderTransformer {
  @Override
  public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
    for (MethodHolder method : type.getMethods()) {
      // Only one thread runs at a time, and TeaVM's monitors can abort.
      method.getModifiers().remove(ElementModifier.SYNCHRONIZED);
      Program program = method.getProgram();
      if (program == null) {
        continue;
      }
      for (BasicBlock block : program.getBasicBlocks()) {
        List<Instruction> all = new ArrayList<>();
        block.forEach(all::add);
        for (Instruction instruction : all) {
          if (instruction instanceof MonitorEnterInstruction
              || instruction instanceof MonitorExitInstruction) {
            instruction.delete();
          } else if (instruction instanceof BinaryInstruction binary) {
            rewrite(binary, type);
          }
        }
      }
    }
  }

  private static void rewrite(BinaryInstruction binary, ClassHolder type) {
    boolean isLong = binary.getOperandType() == NumericOperandType.LONG;
    if (!isLong && binary.getOperandType() != NumericOperandType.INT) {
      return;
    }
    switch (binary.getOperation()) {
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED ->
          maskDistance(binary, isLong ? Long.SIZE - 1 : Integer.SIZE - 1);
      case DIVIDE, MODULO -> {
        // TeaVM's own runtime may call nothing that allocates.
        if (!type.getName().startsWith("org.teavm.runtime.")) {
          checkDivisor(binary, isLong ? long.class : int.class);
        }
      }
      default -> {}
    }
  }

  /** In C, a shift by a word's width or more is undefined. */
  private static void maskDistance(BinaryInstruction shift, int mask) {
    Program program = shift.getProgram();
    IntegerConstantInstruction constant = new IntegerConstantInstruction();
    constant.setConstant(mask);
    constant.setReceiver(program.createVariable());
    BinaryInstruction and = new BinaryInstruction(BinaryOperation.AND, NumericOperandType.INT);
    and.setFirstOperand(shift.getSecondOperand());
    and.setSecondOperand(constant.getReceiver());
    and.setReceiver(program.createVariable());
    shift.insertPrevious(constant);
    shift.insertPrevious(and);
    shift.setSecondOperand(and.getReceiver());
  }

  /** A division by zero is a signal in C, and a trap in WebAssembly. */
  private static void checkDivisor(BinaryInstruction division, Class<?> width) {
    InvokeInstruction check = new InvokeInstruction();
    check.setType(InvocationType.SPECIAL);
    check.setMethod(new MethodReference(NumberPatches.class, "divisor", width, width));
    check.setArguments(division.getSecondOperand());
    check.setReceiver(division.getProgram().createVariable());
    division.insertPrevious(check);
    division.setSecondOperand(check.getReceiver());
  }
}
