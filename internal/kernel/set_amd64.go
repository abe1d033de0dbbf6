package kernel

import "golang.org/x/sys/cpu"

func accelerated() []*set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA || !cpu.X86.HasBMI1 {
		return nil
	}
	all := []*set{avx2(), avx512(), avx512bf16(), amx()}
	switch {
	case !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL:
		return all[:1]
	case !cpu.X86.HasAVX512BF16 || !cpu.X86.HasAVX512BW || !cpu.X86.HasBMI2:
		return all[:2]
	case !cpu.X86.HasAMXTile || !cpu.X86.HasAMXBF16 || !permitAMX():
		return all[:3]
	}
	return all
}

func avx2() *set {
	return &set{
		name: "avx2", panel: 16, depth: 256,
		tiles:      [tileRows]tileFunc{tile1AVX2, tile2AVX2, tile3AVX2, tile4AVX2, tile5AVX2, tile6AVX2},
		laneTiles:  [tileRows]tileFunc{laneTile1AVX2, laneTile2AVX2, laneTile3AVX2, laneTile4AVX2, laneTile5AVX2, laneTile6AVX2},
		fixedTiles: [tileRows]tileFunc{fixedTile1AVX2, fixedTile2AVX2, fixedTile3AVX2, fixedTile4AVX2, fixedTile5AVX2, fixedTile6AVX2},
		roundPairs: roundPairsAVX2, roundRows: roundRowsAVX2,
		sparsePanel: 64, sparse: sparseAVX2, nonzero: nonzeroAVX2,
		moveVectors: moveVectorsAVX2, transpose: transposeAVX2,
		add: addAVX2, affine: affineAVX2, moments: momentsAVX2, gate: gateAVX2, exp: expAVX2, overRoot: overRootAVX2,
		sigmoid: sigmoidAVX2, sigmoidBackward: sigmoidBackwardAVX2, addProducts: addProductsAVX2,
		softmax: softmaxAVX2, softmaxBackward: softmaxBackwardAVX2, addOuter: addOuterAVX2, sumOuter: sumOuterAVX2,
		sumLanes: [3]rowFunc{sum2LanesAVX2, sum4LanesAVX2, sum8LanesAVX2}, dot: dotAVX2, distances: distancesAVX2,
		dotLanes: dotLanesAVX2, addLanes: addLanesAVX2, pick: pickAVX2,
		addScaled: addScaledAVX2, logits: logitsAVX2, scores: scoresAVX2, dots: dotsAVX2, mix: mixAVX2,
		bitKernels: bitKernels{transposeBitsAVX2, tossAVX2, advanceAVX2, balanceAVX2, countDifferencesAVX2, addOverlapsAVX2},
	}
}

func avx512() *set {
	s := avx2()
	s.name, s.panel, s.depth = "avx512", 64, 128
	s.tiles = [tileRows]tileFunc{tile1AVX512, tile2AVX512, tile3AVX512, tile4AVX512, tile5AVX512, tile6AVX512}
	s.laneTiles = [tileRows]tileFunc{laneTile1AVX512, laneTile2AVX512, laneTile3AVX512, laneTile4AVX512, laneTile5AVX512, laneTile6AVX512}
	s.fixedTiles = [tileRows]tileFunc{}
	s.sparsePanel, s.sparse = 128, sparseAVX512
	s.add, s.affine, s.moments, s.gate = addAVX512, affineAVX512, momentsAVX512, gateAVX512
	s.overRoot, s.sigmoid, s.sigmoidBackward = overRootAVX512, sigmoidAVX512, sigmoidBackwardAVX512
	s.exp, s.softmax, s.softmaxBackward = expAVX512, softmaxAVX512, softmaxBackwardAVX512
	s.scores, s.dots, s.mix = scoresAVX512, dotsAVX512, mixAVX512
	return s
}

func avx512bf16() *set {
	s := avx512()
	s.name = "avx512bf16"
	s.bfloat = &bfloatUnit{pairRowsAVX512, pairColumnsAVX512, blocksAVX512}
	return s
}

func amx() *set {
	s := avx512()
	s.name = "amx"
	s.bfloat = &bfloatUnit{pairRowsAVX512, pairColumnsAVX512, blocksAMX}
	return s
}
