#!/usr/bin/env bash
# Builds llama.cpp for the NVIDIA GPU at hand, and times laygraph on it. Needs
# nvcc, CMake, a C++ compiler and Python, and no network.
set -euo pipefail

usage() {
	cat >&2 <<END
usage: $0 build SOURCE DEST [CMAKE_OPTION...]
         builds libllama and llama-server from the llama.cpp folder SOURCE into DEST
       $0 time TRIPLES MTREES [OPTION...]
         times laygraph beside llama-server, with LAYGRAPH_MODEL; the options are llama/batches.py's
END
	exit 2
}

# The objects stay in SOURCE/build-cuda, so an interrupted build continues.
build() {
	[ $# -ge 2 ] || usage
	local source=$1 dest=$2 objects=$1/build-cuda
	shift 2
	cmake -S "$source" -B "$objects" \
		-DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_RPATH_USE_ORIGIN=ON \
		-DGGML_CUDA=ON -DCMAKE_CUDA_ARCHITECTURES=native -DGGML_CUDA_NCCL=OFF \
		-DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_EXAMPLES=OFF -DLLAMA_BUILD_APP=OFF \
		-DLLAMA_USE_PREBUILT_UI=OFF -DLLAMA_OPENSSL=OFF "$@" >&2
	cmake --build "$objects" --target llama-server --parallel "$(nproc)" >&2
	mkdir -p "$dest"
	cp -a "$objects"/bin/*.so* "$objects/bin/llama-server" "$dest"
	printf 'export LAYGRAPH_LLAMA_LIB=%q\n' "$(realpath "$dest")"
}

time_batches() {
	[ $# -ge 2 ] || usage
	nvidia-smi --query-gpu=name,driver_version --format=csv,noheader
	# Without this the server picks every job's tokens on one core, and takes three times as long.
	export LLAMA_SERVER_OPTIONS=${LLAMA_SERVER_OPTIONS---backend-sampling}
	python3 "$(dirname "$0")/llama/batches.py" "$1" "$2" --peers llama-server --count 256 --parallel 128 "${@:3}"
}

case ${1-} in
build) "$@" ;;
time) time_batches "${@:2}" ;;
*) usage ;;
esac
