//! DreamGUI's names that we have no equivalent for. A file that writes one gets a warning, and not an error.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::name::Name;

/// Properties and events. Each also stands for its parts, as `ClipMask` does for `ClipMask.Feather`.
const PROPERTIES: &str = "
    RelativeLocation RelativeRotation bPerspective PerspectiveFieldOfView PerspectiveOrigin AnimatableWidth AnimatableHeight
    AnimatableAnchorLeft AnimatableAnchorRight AnimatableAnchorTop AnimatableAnchorBottom bUniformSetClippingCornerRadius
    ClipMask bClipToBelow PixelSnapping TabNavigation Cursor ToolTipWidgetClass AccessibleBehavior AccessibleSummaryText
    SiblingIndex DisplayName Tags OnVisibilityChanged OnFocusReceived OnFocusLost bWantsTick bAllowEventBubbleUp
    AllowEventBubbleUp bCanNavigateHere Style StyleSource StyleVariant bStartWithTickEnabled bTickEvenWhenPaused

    RaycastType CustomRaycastObject VisiblePixelThreshold TextJustify LastLineAlign PhraseWrap SmallTextRaster OverrideMaterial
    RichTextTagFilterFlags RichTextCustomStyleData RichTextImageData FacePaintPhase OutlinePaintPhase OverlayPaintPhase
    PaintAngleOffset TextStyle OnHyperlinkClickedBP Brush ShapeBlendOperation DrawType PixelsPerUnitMultiplier FillMethod
    FillOrigin FillDirectionFlip FillAmount SpriteInfo UVRect UVType VertexOffsetArray EndType bEndCapSizeAffectByLineWidth
    LineWidthOffset

    MaskTexture MaskTextureUVRect bUseFullSize RenderType OutputRenderTarget TintMode TintStrength ApplyAlphaToBlur
    MaxDownSampleLevel StrengthMap Shape ShapeBlendGroup EdgeWidth Refraction Profile Dispersion GlassTint GlassTintStrength
    Saturation Brightness HighlightColor HighlightStrength HighlightWidth LightAngle ShadowWidth ShadowStrength Softness bInvert
    bReverse Centre Count Grain Seed Texture Channel bHitTestMask GroupMask

    ConsumeMouseWheel NavigationDestination NavigationScrollPadding ScrollWhenFocusChanges AnalogMouseWheelKey Scrollbar
    ScrollbarVisibility bShowScrollBar bAnimateWheelScrolling ScrollAnimationMode ScrollAnimationInterpolationSpeed
    ScrollAnimationEase ScrollAnimationDuration bEnableInertia DecelerationRate DecelerateRate bAllowOverscroll OverscrollLimit
    bBackPadScrolling bFrontPadScrolling bAllowRightClickDragScrolling bEnableTouchScrolling WheelScrollAnimationDuration
    bAlwaysShowScrollbar bAlwaysShowScrollbarTrack bConsumePointerInput ScrollProgress OnScrolled OnScrollBarVisibilityChanged
    OnFocusUpdated Horizontal Vertical OnlyOneDirection WheelScrollMultiplier ScrollSensitivity bIsPointerScrollingEnabled
    bIsGamepadScrollingEnabled bFlipForRightToLeftFlowDirection

    bAllowDragDrop TouchMethod PressMethod TransitionTarget CustomTransition bUseFocusedVisuals NormalImageBrush
    HoveredImageBrush PressedImageBrush DisabledImageBrush FocusedImageBrush HoveredSound PressedSound ClickedSound
    NavigationLeft NavigationRight NavigationUp NavigationDown NavigationNext NavigationPrev NavigationLeftSpecific
    NavigationRightSpecific NavigationUpSpecific NavigationDownSpecific NavigationNextSpecific NavigationPrevSpecific OnClickBP
    OnHoveredBP OnUnhoveredBP OnPressedBP OnReleasedBP OnDoubleClickBP OnValueChangedBP Payload DragVisualClass DragVisualOffset
    RequiredPayloadClass OnDragEnter OnDragOver OnDragLeave

    bAutoGroupWithSiblings SliderBarColor SliderHandleColor bIndentHandle MinSliderValue MaxSliderValue SliderExponent
    bEnableSlider bAlwaysUsesDeltaSnap MinFractionalDigits MaxFractionalDigits bClearKeyboardFocusOnCommit bSelectAllTextOnCommit
    Justification MinDesiredWidth MinimumDesiredWidth KeyboardType VirtualKeyboardOptions VirtualKeyboardTrigger
    VirtualKeyboardDismissAction OnValueCommitted OnBeginSliderMovement OnEndSliderMovement OptionIcons bTabCommitsHighlightedRow
    ItemTemplateClass OnItemGenerated CustomValidation IgnoreKeys MultiLineSubmitFunctionKeys bSelectAllWhenActivateInput
    bAutoActivateInputWhenNavigateIn bSubmitWhenDeactivate bAllowContextMenu bIsCaretMovedWhenGainFocus TextFlowDirection
    OverflowPolicy TagFilterFlags CustomStyleData ImageData HorizontalAlignment VerticalAlignment OverflowType bAutoWrapText
    TextTransformPolicy TabSize bReportMouseEvents bConsumeMouseEvents OnMouseButtonDownEvent OnMouseButtonUpEvent
    OnMouseMoveEvent OnMouseDoubleClickEvent

    Items ItemObjects RowTemplateClass SelectedIndex SelectionMode SelectedIndices bAlternatingRowColors Orientation NumColumns
    VirtualizationThreshold VirtualizationOverscan ScrollIntoViewDestination bSelectItemOnNavigation bAllowDragging
    OnSelectionChanged OnRowGenerated OnRowReleased OnEntryGenerated OnEntryReleased OnItemDoubleClicked OnItemIsHoveredChanged
    OnListViewScrolled OnItemScrolledIntoView TileAlignment bWrapHorizontalNavigation ItemDepths CollapsedItems RootItems
    OnGetItemChildren OnItemExpansionChanged DataSource CellTemplateType CellTemplate CellTemplateClass TabTemplateClass
    TabEnabled bTabsClosable bTabsDraggable bFocusPageOnTabChange OnTabGenerated OnTabClosed OnTabReordered HitArea
    SliceHitRadiusScale DeadZoneRadius StickDeadZone LabelFacing bSelectOnHighlight bAllowDeselect bShowLabels
    bHubFollowsHighlight HubText WedgeTemplateClass OnHighlightChanged OnItemActivated OnWedgeGenerated OnOpened OnClosed
    bAnimate bAnimateHorizontally bAnimateVertically
";

const ATTACHMENTS: &str = "
    UISelectable UIToggle UIToggleGroup UIScrollView UIScrollViewWithScrollbar UIListEntry UIEventTrigger UINavigationScope
    UIActionBar UIActionBarEntry UISlider UIScrollbar UIDropdown UITextInput UITextHyperlink UIProgressBar UIEventBlocker
    UIActionTrigger UISpriteSequencePlayer UISpriteSheetTexturePlayer UIRenderTargetInteraction UMGWidgetInteraction LayerStyle
    ShapeBlendGroup RetainerBox PointerLight TiltCard LyricsView NiagaraTrigger HoloFoil Canvas NamedSlot WidgetNavigation
    WidgetAnimationComponent MeshModifierWarp MeshModifierJelly MeshModifierTextOnPath MeshModifierGradientColor
    MeshModifierShadow MeshModifierLongShadow MeshModifierOutline MeshModifierMirror MeshModifierPositionAsUV
    MeshModifierTextAnimation
";

fn set_of(names: &str) -> FxHashSet<Name> {
    names.split_whitespace().map(Name::from).collect()
}

pub fn is_property(name: &str) -> bool {
    static ALL: LazyLock<FxHashSet<Name>> = LazyLock::new(|| set_of(PROPERTIES));
    ALL.contains(&Name::from(name.split('.').next().unwrap_or_default()))
}

pub fn is_attachment(name: &str) -> bool {
    static ALL: LazyLock<FxHashSet<Name>> = LazyLock::new(|| set_of(ATTACHMENTS));
    ALL.contains(&Name::from(name.strip_prefix("Dream").unwrap_or(name)))
}
