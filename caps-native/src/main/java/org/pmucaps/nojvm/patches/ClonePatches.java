package org.pmucaps.nojvm.patches;

import org.pmucaps.teavm.patches.Patch;
import org.teavm.interop.Address;
import org.teavm.interop.StaticInit;
import org.teavm.interop.Structure;
import org.teavm.interop.Unmanaged;
import org.teavm.runtime.Allocator;
import org.teavm.runtime.RuntimeArray;
import org.teavm.runtime.RuntimeClass;
import org.teavm.runtime.RuntimeObject;
import org.teavm.runtime.ShadowStack;

/**
 * TeaVM's clone writes past an array of ints, and lets the collector move the original meanwhile.
 */
@Unmanaged
@StaticInit
public final class ClonePatches {
  private ClonePatches() {}

  @Patch(value = "java.lang.Object", isStatic = true)
  public static RuntimeObject cloneLowLevel(RuntimeObject original) {
    ShadowStack.allocStack(1);
    ShadowStack.registerGCRoot(0, original);
    RuntimeClass type = RuntimeClass.getClass(original);
    int size = type.size;
    Address copy;
    if (type.itemType == null) {
      copy = Allocator.allocate(type);
    } else {
      int length = ((RuntimeArray) original).size;
      int item = RuntimeClass.isPrimitive(type.itemType) ? type.itemType.size : Address.sizeOf();
      size =
          Address.align(Address.fromInt(Structure.sizeOf(RuntimeArray.class)), item).toInt()
              + item * length;
      copy = Allocator.allocateArray(type, length);
    }
    int header = Structure.sizeOf(RuntimeObject.class);
    Address.moveMemoryBlock(original.toAddress().add(header), copy.add(header), size - header);
    ShadowStack.releaseStack(1);
    return copy.toStructure();
  }
}
